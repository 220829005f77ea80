void bound_slowly(void);

void use(void) { bound_slowly(); }
