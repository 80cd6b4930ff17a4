@rem The catalog lies outside this folder, so that it outlives an upgrade.
@set "CUTSCENES_HOME=%LOCALAPPDATA%\cutscene-catalog"
@if not exist "%CUTSCENES_HOME%" mkdir "%CUTSCENES_HOME%"
@if not defined CUTSCENES_DB set "CUTSCENES_DB=%CUTSCENES_HOME%\cutscenes.db"
@set "NODE_COMPILE_CACHE=%CUTSCENES_HOME%\cache"
