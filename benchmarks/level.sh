# Sourced by the scripts that are named after an engine: times a level's load in it.
source "$(dirname "$0")/build.sh"

screen=()
[[ $(uname) == Linux && -z ${DISPLAY:-} ]] && screen=(xvfb-run --auto-servernum)
exec ${screen[@]+"${screen[@]}"} "${JAVA_HOME:+$JAVA_HOME/bin/}java" \
  -cp "$jar" dev.meshcache.benchmarks.level.LevelComparison "$engine" "$@"
