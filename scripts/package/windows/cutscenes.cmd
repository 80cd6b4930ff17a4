@echo off
setlocal
call "%~dp0app\settings.cmd"
"%~dp0app\node.exe" "%~dp0app\dist\cli\main.js" %*
exit /b %errorlevel%
