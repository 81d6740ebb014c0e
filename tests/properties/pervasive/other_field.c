// An invariant on one member of every slot survives a write to another, through any pointer.
// says: writes slot->busy
struct slot { int owner, busy, uses; } slots[6];

/*@ meta \prop, \name(flags), \targets(\ALL), \context(\strong_invariant),
      \forall integer i; 0 <= i < 6 ==> 0 <= slots[i].busy <= 1; */

/*@ requires \valid(slot); */
void claim(struct slot *slot, int owner) {
  slot->owner = owner;
#ifdef BROKEN
  slot->busy = owner; // fails
#else
  slot->uses = 5;
#endif
}
