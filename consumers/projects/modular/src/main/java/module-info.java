module game {
  requires dev.meshcache.loader;
}
