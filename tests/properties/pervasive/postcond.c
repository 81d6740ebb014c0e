// Every entry point returns with the lock released.
// says: work returns
int held;
/*@ meta \prop, \name(released), \targets(\inter(\callers(lock), \diff(\ALL, {lock}))), \context(\postcond), held == 0; */

/*@ assigns held; ensures held == 1; */
void lock(void) { held = 1; }

int work(int x) {
  lock();
#ifdef BROKEN
  if (x < 0) return -1;
#endif
  held = 0;
  return 0; // fails
}
