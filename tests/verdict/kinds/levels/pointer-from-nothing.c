// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// says: gives a pointer that comes from no other
// With WRONG, Eva would take the result for null.
#ifdef WRONG
/*@ assigns \result \from \nothing; ensures \result == \null || \valid(\result); */
int *lookup(void);
#else
int *lookup(void) { return 0; }
#endif

int table[2];
int main(void) { return lookup() ? table[2] : 0; }
