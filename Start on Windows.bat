@echo off
rem Double-click to start Turing Classroom. The Windows zip brings a Python of its own.
title Turing Classroom
if exist "%~dp0python\python.exe" goto own_python
if not exist "%~dp0start.py" goto still_zipped
for %%P in (py python) do (
    %%P -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
    if not errorlevel 1 (
        %%P "%~dp0start.py" %*
        goto finished
    )
)
echo Turing Classroom needs Python 3.11 or newer. Get it from python.org/downloads,
echo then double-click this again. Or use the Windows zip, which needs no Python.
goto failed

:still_zipped
echo Unzip the folder first: right-click the zip file and choose Extract All.
goto failed

:own_python
if "%~1"=="" ("%~dp0python\python.exe" -m turing serve) else ("%~dp0python\python.exe" -m turing %*)

:finished
if not errorlevel 1 exit /b 0

:failed
rem A window that was opened by a double-click would close before anyone could read it.
if "%~1"=="" pause
exit /b 1
