--#include lib/helpers.lua
return twice(1))
