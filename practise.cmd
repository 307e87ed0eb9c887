@echo off
rem Set the trainer up if need be, then start it. Any arguments go to `trainer`: .\practise.cmd stats

rem A double click gives cmd a line that ends in quote, space, quote, and its window would close at the end.
setlocal EnableDelayedExpansion
set "clicked="
set "line=-!cmdcmdline!"
set line=!line:"=/!
if "!line:~-3!"=="/ /" set "clicked=yes"
setlocal DisableDelayedExpansion

if not exist "%~dp0scripts\launch.py" goto zipped
set "python=py"
py -c "import sys; sys.exit(sys.version_info < (3, 8))" <nul >nul 2>nul
if "%errorlevel%"=="0" goto launch
set "python=python"
python -c "import sys; sys.exit(sys.version_info < (3, 8))" <nul >nul 2>nul
if "%errorlevel%"=="0" goto launch
echo The trainer needs Python 3.11 or later. 1>&2
echo Get Python 3.13's "Windows installer (64-bit)" from https://www.python.org/downloads/, and try again. 1>&2
goto failed

:zipped
echo This is still inside its zip file. Right-click the zip, choose Extract All, and start it from there. 1>&2

:failed
if defined clicked pause
exit /b 1

:launch
%python% "%~dp0scripts\launch.py" practise %*
if not defined clicked exit /b %errorlevel%
echo.
echo You can close this window, or type a command here. To practise again: .\practise.cmd
pushd "%~dp0"
"%ComSpec%" /k
