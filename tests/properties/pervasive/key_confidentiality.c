// The key is read only while the store is unlocked.
// says: reads store
struct store { int locked; int key; } store, snapshot;
/*@ meta \macro, \name(hidden), \arg_nb(1), \separated(\read, \param_1);
    meta \prop, \name(confidentiality), \targets(\ALL), \context(\reading),
      store.locked ==> hidden(&store.key); */

void take_snapshot(void) {
#ifndef BROKEN
  if (store.locked) return;
#endif
  snapshot = store; // fails
}
