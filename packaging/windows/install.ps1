# Puts this bundle in the current user's Start menu and offers it for designs. -Remove undoes that.
# Untried: it has never been run on Windows.
param([switch]$Remove)
$ErrorActionPreference = 'Stop'

$program = Join-Path $PSScriptRoot 'mechlab-window.exe'
$shortcut = Join-Path ([Environment]::GetFolderPath('Programs')) 'MechLab.lnk'
$classes = 'HKCU:\Software\Classes'
$type = "$classes\MechLab.Design"
# Windows goes by a name's last ending, so MechLab joins "Open with" for .json without becoming its default,
# and adds a menu entry that shows only on *.mech.json.
$openWith = "$classes\.json\OpenWithProgids"
$menuEntry = "$classes\SystemFileAssociations\.json\shell\MechLab"

function Set-Value($key, $name, $value) {
    if (-not (Test-Path $key)) { New-Item $key -Force | Out-Null }
    Set-ItemProperty $key -Name $name -Value $value
}

if ($Remove) {
    Remove-Item $shortcut, $type, $menuEntry -Recurse -ErrorAction SilentlyContinue
    Remove-ItemProperty $openWith -Name 'MechLab.Design' -ErrorAction SilentlyContinue
    "MechLab is out of the Start menu. Delete $PSScriptRoot to remove the program."
    return
}

if (-not (Test-Path -LiteralPath $program)) { throw 'Run the copy of install.ps1 inside a built bundle.' }
$command = "`"$program`" `"%1`""
Set-Value $type '(default)' 'MechLab design'
Set-Value "$type\DefaultIcon" '(default)' "`"$program`",0"
Set-Value "$type\shell\open\command" '(default)' $command
Set-Value $openWith 'MechLab.Design' ''
Set-Value $menuEntry '(default)' 'Open in MechLab'
Set-Value $menuEntry 'Icon' "`"$program`",0"
Set-Value $menuEntry 'AppliesTo' 'System.FileName:~>".mech.json"'
Set-Value "$menuEntry\command" '(default)' $command

$link = (New-Object -ComObject WScript.Shell).CreateShortcut($shortcut)
$link.TargetPath = $program
$link.Description = 'Design a mech and plan its heat'
$link.Save()
"MechLab is in the Start menu and in the menu of *.mech.json. Run this again if you move $PSScriptRoot."
