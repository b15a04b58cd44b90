#pragma once
#include <deque>
#include <iostream>
