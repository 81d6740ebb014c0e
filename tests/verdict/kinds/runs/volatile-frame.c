// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: acknowledge
// With WRONG, the frame leaves out a register, to which the value that it had is written.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
volatile int status;
/*@ assigns EITHER(status, \nothing); */
void acknowledge(void) { status = 0; }
int main(void) { acknowledge(); return 0; }
