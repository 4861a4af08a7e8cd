/* The program of docs/tracing-recipes.md. It fills 1000 orders, of which one is slow and one is
 * refused. Given any argument, it crashes on the refused one. */
#define _POSIX_C_SOURCE 200809L

#include <proftrace.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ORDERS = 1000, SLOW_ORDER = 300, BAD_ORDER = 700 };

struct receipt {
    struct receipt *earlier;
    int total;
};

static struct receipt *receipts;
static volatile int *complaints;

void reload_prices(void)
{
    PROFTRACE(prices, 1, cache, "reloading");
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

int price_of(int item)
{
    return 100 + 25 * item;
}

void refuse(int order)
{
    PROFTRACE(shop, 0, error, "refused order %d", order);
    ++*complaints;
}

void keep_receipt(int total)
{
    struct receipt *receipt = malloc(sizeof *receipt);
    if (!receipt)
        return;
    *receipt = (struct receipt){receipts, total};
    receipts = receipt;
}

void fill_order(int order)
{
    int quantity = order == BAD_ORDER ? -1 : 1 + order % 3;
    PROFTRACE(shop, 1, order, "order %d, quantity %d", order, quantity);
    if (order == SLOW_ORDER)
        reload_prices();
    if (quantity < 0)
        refuse(order);
    else
        keep_receipt(quantity * price_of(order % 10));
}

int main(int argc, char **argv)
{
    static int complaint_count;
    complaints = argc > 1 && argv[1] ? NULL : &complaint_count;
    for (int order = 1; order <= ORDERS; order++)
        fill_order(order);
    printf("%d orders, %d refused\n", ORDERS, complaint_count);
    return 0;
}
