# Installs a ctxhook release for Windows after checking its SHA-256 sum.
# Usage: install.ps1 -From URL-OR-FOLDER [-Prefix DIR]
param(
  [string]$From = $env:CTXHOOK_DOWNLOAD_URL,
  [string]$Prefix = (Join-Path $HOME '.local')
)

$ErrorActionPreference = 'Stop'
# The progress bar makes downloads many times slower in Windows PowerShell.
$ProgressPreference = 'SilentlyContinue'

if (-not $From) { throw 'Say where the release is: install.ps1 -From URL-OR-FOLDER' }

$name = 'ctxhook-x86_64-pc-windows-msvc.zip'
$scratch = Join-Path ([IO.Path]::GetTempPath()) ([Guid]::NewGuid())
$null = [IO.Directory]::CreateDirectory($scratch)
try {
  foreach ($file in $name, "$name.sha256") {
    $copy = Join-Path $scratch $file
    if ($From -match '^https?://') {
      Invoke-WebRequest -UseBasicParsing -Uri "$($From.TrimEnd('/'))/$file" -OutFile $copy
    } else {
      Copy-Item -LiteralPath (Join-Path $From $file) -Destination $copy
    }
  }
  $archive = Join-Path $scratch $name
  $expected = ((Get-Content -LiteralPath "$archive.sha256" -Raw) -split '\s')[0]
  if ((Get-FileHash -LiteralPath $archive -Algorithm SHA256).Hash -ne $expected) {
    throw "$name does not match its SHA-256 sum, so nothing was installed. Download it again."
  }
  Expand-Archive -LiteralPath $archive -DestinationPath $scratch

  $bin = Join-Path $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($Prefix) 'bin'
  $null = [IO.Directory]::CreateDirectory($bin)
  $program = Join-Path $bin 'ctxhook.exe'
  # A hook may be running the old binary, which Windows lets us rename but not replace.
  if (Test-Path -LiteralPath $program) {
    Move-Item -LiteralPath $program -Destination "$program.old" -Force
  }
  Move-Item -LiteralPath (Join-Path $scratch 'ctxhook.exe') -Destination $program
  Remove-Item -LiteralPath "$program.old" -ErrorAction SilentlyContinue

  Write-Output "Installed $program"
  if (($env:PATH -split [IO.Path]::PathSeparator) -notcontains $bin) {
    Write-Output "Add $bin to your PATH."
  }
  Write-Output "Next: run 'ctxhook init' in your vault."
} finally {
  Remove-Item -LiteralPath $scratch -Recurse -Force
}
