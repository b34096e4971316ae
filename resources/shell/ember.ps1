# Ember's integration for PowerShell 5.1 and later, which runs it after the user's profile.
# docs/shells.md says what it reports.

$global:__Ember = @{
  Shims = [IO.Path]::Combine($env:EMBER_SHELL_HOME, 'attach', 'bin')
  AllShims = [IO.Path]::Combine($env:EMBER_SHELL_HOME, 'attach', 'shims')
  Launchers = [IO.Path]::Combine($env:EMBER_SHELL_HOME, 'bin')
  Programs = $env:EMBER_SHELL_PROGRAMS -split ' '
  Marks = [bool]$env:EMBER_SHELL_MARKS
  UsersPrompt = $function:prompt
  UsersReadLine = $null
  HasPrompted = $false
  Ran = $false
  LastError = $null
}
Remove-Item Env:EMBER_SHELL_*

# Keeps Ember's folders first on PATH, and gives an agent its shim as soon as it is installed.
function global:__EmberKeepPath {
  $own = $__Ember.Shims, $__Ember.Launchers
  $others = @($env:PATH -split [IO.Path]::PathSeparator | Where-Object { $_ -and $own -notcontains $_ })
  $env:PATH = ($own + $others) -join [IO.Path]::PathSeparator

  foreach ($program in $__Ember.Programs) {
    if ([IO.File]::Exists("$($__Ember.Shims)/$program")) { continue }
    $candidates = foreach ($folder in $others) { "$folder/$program", "$folder/$program.exe", "$folder/$program.cmd" }
    if ($candidates.Where({ [IO.File]::Exists($_) }, 'First')) {
      Copy-Item -Destination $__Ember.Shims -ErrorAction Ignore -LiteralPath (
        '', '.cmd', '.ps1' | ForEach-Object { "$($__Ember.AllShims)/$program$_" })
    }
  }
}

function global:__EmberSequence($text) {
  "$([char]27)]$text$([char]7)"
}

# $LASTEXITCODE keeps an earlier program's code when a cmdlet fails, which leaves a new error instead.
function global:__EmberExitCode($succeeded, $programsCode) {
  if ($succeeded) { return 0 }
  $isNewError = $global:Error.Count -gt 0 -and -not [object]::ReferenceEquals($global:Error[0], $__Ember.LastError)
  if ($programsCode -and -not $isNewError) { $programsCode } else { 1 }
}

function global:__EmberMarksBeforePrompt($exitCode) {
  if ($__Ember.Ran) { __EmberSequence "133;D;$exitCode" }
  $__Ember.Ran = $false

  if ($PWD.Provider.Name -eq 'FileSystem') {
    $separators = [IO.Path]::DirectorySeparatorChar, [IO.Path]::AltDirectorySeparatorChar
    $parts = $PWD.ProviderPath.Split([char[]]$separators) | ForEach-Object { [Uri]::EscapeDataString($_) }
    __EmberSequence "7;file:///$(($parts -join '/') -replace '^/')"
  }
  __EmberSequence '133;A'
}

function global:prompt {
  $succeeded = $global:?
  $programsCode = Get-Variable LASTEXITCODE -Scope Global -ValueOnly -ErrorAction Ignore
  if (-not $__Ember.HasPrompted) {
    # The command that ran this script is not the user's.
    $__Ember.HasPrompted = $true
    Clear-History -CommandLine '*EMBER_SHELL_SCRIPT*' -ErrorAction Ignore
  }
  if ($__Ember.Marks) {
    # Written at once, because many prompts draw with Write-Host and return next to nothing.
    [Console]::Write(-join (__EmberMarksBeforePrompt (__EmberExitCode $succeeded $programsCode)))
  }

  # The user's prompt reads $? too, and only a failure can make it false again.
  if (-not $succeeded) { Write-Error 'The command failed' -ErrorAction Ignore }
  $text = & $__Ember.UsersPrompt
  __EmberKeepPath
  if (-not $__Ember.Marks) { return $text }

  if (-not $__Ember.UsersReadLine -and (Test-Path Function:PSConsoleHostReadLine)) {
    $__Ember.UsersReadLine = $function:PSConsoleHostReadLine
    $function:global:PSConsoleHostReadLine = { __EmberReadLine }
  }
  "$($text | Select-Object -First 1)$(__EmberSequence '133;B')"
}

function global:__EmberReadLine {
  $line = & $__Ember.UsersReadLine
  if ("$line".Trim()) {
    $__Ember.Ran = $true
    $__Ember.LastError = if ($global:Error.Count -gt 0) { $global:Error[0] }
    [Console]::Write((__EmberSequence '133;C'))
  }
  $line
}
