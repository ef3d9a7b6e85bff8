# Sourced by the scripts beside it: sets jar, and builds it if it is missing or stale.
home="$(cd "$(dirname "$0")/.." && pwd)"
jar="$home/benchmarks/target/benchmarks.jar"
built="$home/benchmarks/target/built"

sources=("$home/pom.xml" "$home/natives/pom.xml")
for module in natives/core natives/assimp natives/textures cache-engine loader integrations/gdx integrations/jme benchmarks; do
  sources+=("$home/$module/pom.xml" "$home/$module/src/main")
done
if [[ ! -f "$jar" || ! -f "$built" || -n "$(find "${sources[@]}" -newer "$built" -print -quit)" ]]; then
  echo "Building the benchmarks" >&2
  (cd "$home" && mvn --batch-mode --quiet -Dquick -Dmaven.test.skip package -pl benchmarks -am >&2)
  touch "$built"
fi
