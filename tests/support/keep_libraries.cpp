// Linked into whatever draws, under the sanitizers. Mesa keeps memory in globals, which looks leaked once its driver
// is unloaded, so no library is.
extern "C" int dlclose(void* /*library*/) { return 0; }
