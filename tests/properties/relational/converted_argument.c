// An argument is converted to its parameter's type, as in C.
// says: low
int low(unsigned char x) { return x; }
int truth(_Bool b) { return b; }
int sign(signed char c) { return c < 0; }
#ifndef BROKEN
/*@ relational \forall int a; \callpure(low, a) == (unsigned char)a && \callpure(truth, a) == (a != 0 ? 1 : 0) &&
      \callpure(low, 300) == 44 && \callpure(truth, 256) == 1 && \callpure(sign, 200) == 1; */
#else
/*@ relational \forall int a; \callpure(low, a) == a; */ // fails
#endif
