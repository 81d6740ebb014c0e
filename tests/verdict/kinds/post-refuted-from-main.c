// expect: PROPERTY_DISPROVED
/*@ assigns \nothing; ensures \result == 1; */
int one(void) { return 2; }
int main(void) { return one(); }
