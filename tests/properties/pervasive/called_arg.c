// The key is never handed to the sink, not even in an initialiser.
// says: calls emit
// witness: key
char key[8], banner[8];

/*@ requires \valid_read(text + (0 .. size - 1)); assigns \nothing; ensures \result == size; */
int emit(const char *text, int size) { return size; }

/*@ assigns \nothing; */
void rest(int turns) {}

/*@ meta \prop, \name(no_leak), \targets(\ALL), \context(\calling), \flags(proof:local, translate:yes),
      \tguard(\called == emit ==> \fguard(\separated(\called_arg(text) + (0 .. \called_arg(size) - 1), key + (0 .. 7)))); */

/*@ assigns \nothing; */
void greet(int loud) {
  rest(1);
#ifdef BROKEN
  int sent = emit(loud ? key : banner, 8); // fails
#else
  int sent = emit(banner, loud ? 8 : 4);
#endif
}
