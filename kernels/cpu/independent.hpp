// Lets the compiler vectorise a loop in which no cell reads what another writes.
#pragma once

#ifdef __clang__
#define WT_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define WT_INDEPENDENT _Pragma("GCC ivdep")
#endif
