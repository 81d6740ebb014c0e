// expect: proved
struct r { int ok; int val; };
/*@ assigns \nothing; ensures \result.ok == (x > 0 ? 1 : 0); ensures x > 0 ==> \result.val == x; */
struct r f(int x){ struct r v; v.ok = x > 0; if (x > 0) v.val = x; return v; }
