#pragma once
extern bool apple[102][102];
extern char turn[20000];
int play(int size);
