#include <stdio.h>

int main(void) {
    int size;
    scanf("%d", &size)
    printf("%d\n", size);
}
