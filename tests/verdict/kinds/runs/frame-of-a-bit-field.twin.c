// Corrected: the frame names both members.
struct flags { unsigned a : 1, b : 1; } flags;
/*@ assigns flags.a, flags.b; */
static void raise_a(void) { flags.a = 1; flags.b = 1; }
int main(void) {
  raise_a();
  return 0;
}
