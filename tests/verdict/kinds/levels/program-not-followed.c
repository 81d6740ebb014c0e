// expect: EVA_NOT_RUN
// flags: --level program --precision 0
// says: recursion
// says: argv is an input
// says: foreign is defined in no loaded file
// says: called through a pointer
extern int *foreign;
void unknown(void);
void (*hook)(void) = unknown;
/*@ assigns \result \from n; */
int down(unsigned n) { return n == 40000 ? 1 / (int)(n - 40000) : down(n + 1); }
int main(int argc, char **argv) {
  hook();
  return down(0) == (argv == 0) + (foreign == 0);
}
