/*@ assigns \nothing; */
void login(void) {}
/*@ assigns \nothing; */
void logout(void) {}
/*@ assigns \nothing; */
int read_data(int key) { return key; }
