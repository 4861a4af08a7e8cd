template <int Depth> struct Box {
    static void put()
    {
        for (int i = 0; i < 100000; i++)
            __asm__ volatile("");
        if constexpr (Depth > 0)
            Box<Depth - 1>::put();
    }
};
