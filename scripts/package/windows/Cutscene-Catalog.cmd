@echo off
setlocal
title Cutscene Catalog
if not exist "%~dp0app\node.exe" goto packed
call "%~dp0app\settings.cmd"
echo Your catalog is "%CUTSCENES_DB%"
echo Keep this window open while you use the site. Close it to stop.
echo.
"%~dp0app\node.exe" "%~dp0app\dist\cli\main.js" serve --open %*
if "%errorlevel%"=="0" exit /b 0
goto failed

:packed
echo Unpack the whole ZIP first: right-click it and choose Extract All.

:failed
pause
exit /b 1
