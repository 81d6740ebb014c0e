// expect: proved
int limit = 7;
/*@ assigns \nothing; ensures \result == 7; */
int main(void) { return limit; }
