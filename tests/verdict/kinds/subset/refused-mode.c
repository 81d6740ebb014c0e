// expect: UNSUPPORTED_CONSTRUCT
// says: the attribute mode
// says: in_variable
// Wrong: the attribute makes each one byte wide.
typedef unsigned small __attribute__((__mode__(__byte__)));
/*@ assigns \nothing; ensures \result == 300; */
int low(void) { small s = 300; return s; }
/*@ assigns \nothing; ensures \result == 200; */
int in_variable(void){ int v = 200; int x __attribute__((mode(QI))) = v; return x; }
