/*@ assigns \nothing; */
int f(void) { return 100 / (int)(sizeof("a b") - 5); }
