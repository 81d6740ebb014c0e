// expect: safe
// flags: --level safety
/*@ assigns \nothing; ensures \result == 0 || \result == 1; */
int coin(unsigned s){ return s % 2; }
