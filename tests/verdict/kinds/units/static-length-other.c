/*@ assigns \nothing; */
int takes_four(int *a) { return 0; }
