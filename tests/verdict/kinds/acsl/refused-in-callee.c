// expect: UNSUPPORTED_CONSTRUCT
// function: caller
// says: '\\e'
// says: 'xy'
// Wrong: the constants are in a callee's contract, and in a definition that it uses.
/*@ logic integer tag = 'xy'; */
/*@ assigns \nothing; ensures \result == '\e' + tag; */
int escape(void);
/*@ assigns \nothing; ensures \result == 23653 + 30841; */
int caller(void) { return escape(); }
