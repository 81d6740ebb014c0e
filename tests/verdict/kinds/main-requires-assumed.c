// expect: proved
/*@ requires argc >= 1; assigns \nothing; ensures \result == argc - 1; */
int main(int argc, char **argv) { (void)argv; return argc - 1; }
