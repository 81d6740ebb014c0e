// The vault is not read through a pointer either.
// says: reads from->pin
// witness: vault
struct account { int number, pin; } vault, guest;

/*@ meta \prop, \name(closed), \targets(peek), \context(\reading), \tguard(\separated(\lhost_read, &vault)); */

/*@ assigns \nothing; */
int peek(int who) {
#ifdef BROKEN
  struct account *from = who == 7 ? &vault : &guest;
#else
  struct account *from = &guest;
#endif
  return from->pin; // fails
}
