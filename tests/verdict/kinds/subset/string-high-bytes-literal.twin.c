// Corrected: the character is not read from a literal.
/*@ assigns \nothing; ensures \result == 233; */
int literal(void) { return '\351'; }
