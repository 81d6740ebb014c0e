#if !defined(__FRAMAC__)
#define SCALE 3
#else
#define SCALE 2
#endif
