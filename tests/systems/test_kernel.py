import runpy

from systems.core.kernel import fingerprint


def test_a_kernel_is_compiled_again_when_a_constant_or_helper_in_another_file_changes(tmp_path):
    (tmp_path / "main.py").write_text("def main():\n    return twice(LIMIT)\n")

    def key(limit, body):
        (tmp_path / "other.py").write_text(
            f"from systems.core.kernel import helper\n@helper\ndef twice(x): {body}"
        )
        imported = {"twice": runpy.run_path(str(tmp_path / "other.py"))["twice"], "LIMIT": limit}
        exec(compile((tmp_path / "main.py").read_text(), str(tmp_path / "main.py"), "exec"), imported)
        return fingerprint(imported["main"])

    first = key(1, "return x * 2")
    assert key(1, "return x * 2") == first
    assert len({first, key(2, "return x * 2"), key(1, "return x * 3")}) == 3
