// expect: PROPERTY_DEAD
// says: no path reaches this code
/*@ assigns \nothing; */
static void tick(void) {}
/*@ assigns \nothing; */
void f(void) {
  void (*call)(void) = tick;
  goto end;
  //@ calls tick;
  call();
end:;
}
