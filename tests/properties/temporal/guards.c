// An automaton that is not deterministic, with guards on a result and an argument.
// says: main calls boot: in state
// flags: --automaton checked.ya
/*@ assigns \nothing; */
int verify(int image) { return image == 42; }
/*@ assigns \nothing; */
void boot(int slot) {}
int main(int argc, char **argv) {
  int ok = verify(argc);
#ifndef BROKEN
  if (ok)
#endif
    boot(1); // fails
  return 0;
}
