// Wrong: the other member reads the bits of no field.
union R { struct { unsigned char en : 1, mode : 1; } bits; unsigned char raw; };
extern union R cfg;
int t[4];
int main(void) { return t[cfg.raw]; }
