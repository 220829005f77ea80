/* What `@import SQLite3;` brings, from the system's libsqlite3-dev. */
#include <sqlite3.h>
