@echo off
rem Starts the game. It takes the same commands as "python -m game".
setlocal
if not exist "%~dp0python\python.exe" (
    echo Extract the whole zip first: right-click it and choose Extract All.
    pause
    exit /b 1
)
rem Another Python on this computer must not lend its libraries.
set PYTHONHOME=
set PYTHONPATH=
set PYTHONNOUSERSITE=1
"%~dp0python\python.exe" -P -c "from game.cli import main; main()" %*
set result=%errorlevel%
rem After a double click, the window would close before the error could be read.
if not %result%==0 if [%1]==[] pause
exit /b %result%
