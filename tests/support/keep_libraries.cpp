// Linked into the program under the sanitizers. Mesa keeps some memory in globals, which looks leaked once its driver
// is unloaded, so no library is.
extern "C" int dlclose(void* /*library*/) { return 0; }
