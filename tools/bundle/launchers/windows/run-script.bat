@echo off
rem Runs the Python in this folder: drop a script on this file, or type "run-script -m pytest my_mod".
setlocal
set PYTHONHOME=
set PYTHONPATH=
set PYTHONNOUSERSITE=1
set PYTHONUTF8=1
if [%1]==[] echo Drop a script on this file to run it, or type Python here. exit^(^) leaves.
"%~dp0python\python.exe" %*
set result=%errorlevel%
rem A dropped file comes as a whole path, in a window that would close before the error could be read.
if not %result%==0 if "%~1"=="%~f1" pause
exit /b %result%
