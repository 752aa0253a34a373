@echo off
rem Double-click this file to start the referee. It finds a Python that will do, and gives it run.py.
setlocal DisableDelayedExpansion
chcp 65001 >nul
title Table referee
pushd "%~dp0"
if not exist launcher\pythons.py goto zipped

rem The Python of a finished installation comes first, since any other would install it all again.
set "FOUND="
if not exist .venv\unfinished call :try .venv\Scripts\python.exe
if defined FOUND goto run

rem The py launcher may install a version that it does not list, so only listed ones are asked for.
for /f "tokens=1 delims=[ " %%t in ('py -0 2^>nul') do call :try_listed "%%t"
rem The Microsoft Store's stand-in fails when it is given a file, and opens nothing.
call :try python
call :try python3
rem Python's installers do not add these folders to PATH unless they are asked to.
call :try_within "%LOCALAPPDATA%\Programs\Python"
call :try_within "%LOCALAPPDATA%\Python"
call :try_within "%ProgramFiles%"
call :try "%USERPROFILE%\miniconda3\python.exe"
call :try "%USERPROFILE%\anaconda3\python.exe"
if not defined FOUND goto no_python
type launcher\messages\first-start.txt

:run
type launcher\messages\keep-open.txt
echo.
call %FOUND% run.py %*
set "STATUS=%ERRORLEVEL%"
if "%STATUS%"=="0" exit /b 0
if "%STATUS%"=="130" exit /b 0
goto failed

:no_python
type launcher\messages\get-python-windows.txt
set "STATUS=1"

:failed
type launcher\messages\failed.txt
pause >nul
exit /b %STATUS%

:try_listed
set "TAG=%~1"
if "%TAG:~0,2%"=="-V" call :try py %TAG%
if "%TAG:~0,2%"=="-3" call :try py %TAG%
exit /b

:try_within
for /f "delims=" %%f in ('dir /b /ad "%~1\Python*" 2^>nul') do call :try "%~1\%%f\python.exe"
exit /b

:try
if defined FOUND exit /b
call %* launcher\pythons.py >nul 2>nul <nul
if "%ERRORLEVEL%"=="0" set FOUND=%*
exit /b

:zipped
echo Extract the whole ZIP file first, and open this file in the new folder.
echo Extraia todo o arquivo ZIP primeiro e abra este arquivo na nova pasta.
echo Hãy giải nén toàn bộ tệp ZIP trước, rồi mở tệp này trong thư mục mới.
pause >nul
exit /b 1
