// expect: PROPERTY_DISPROVED
// flags: --level program --want runs
// says: `assert g == 0` is false
// Wrong: At the second call of work(), g is 1 and the assertion is false.
int g;
void step(void) { /*@ assert g == 0; */ }
void work(void) { step(); }
int main(void) { work(); g = 1; work(); return 0; }
