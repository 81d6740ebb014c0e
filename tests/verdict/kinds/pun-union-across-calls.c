// expect: TYPE_PUNNING
union word { int whole; short low; } w;
/*@ assigns w.low; ensures w.low == 1; */
void poke(void) { w.low = 1; }
/*@ assigns w; ensures w.whole == 0; */
void f(void) { w.whole = 0; poke(); }
