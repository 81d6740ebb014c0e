// expect: proved
int t[4]; /*@ assigns \nothing; */ int f(int key){ return t[key & 3]; }
/*@ assigns \nothing; ensures \result == (h + 1) % 16; */ unsigned nx(unsigned char h){ return (h + 1) & 15; }
/*@ assigns \nothing; ensures \result == x % 256; */ unsigned lo(unsigned x){ return x & 0xFF; }
/*@ assigns \nothing; ensures \result <==> x % 2 == 1; */ int odd(unsigned x){ return x & 1; }
