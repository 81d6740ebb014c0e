enum { STEP = 0 };
typedef unsigned char count;
int by_enumerator(void) { return STEP; }
int by_type(void) { return (count)256; }
