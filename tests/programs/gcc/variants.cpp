// However GCC lays out the variants of a constructor or destructor, they have one row, under the
// name of the base variant. -Os makes them call one shared body. Thunks have no count of their own.
// RUN: %fresh
// RUN: for flags in -O0 -Os -O2; do profc++ $flags -fchecking %s && ./a.out \
// RUN:   && prof -g --format=json | expect-calls _ZN6MiddleC2Ev=3 _ZN6MiddleD2Ev=3 _ZN4LeafC2Ev=2 \
// RUN:     _ZN4LeafD2Ev=2 _ZN4Leaf4selfEv=2 _ZN6MiddleC1Ev=0 _ZN6MiddleD1Ev=0 \
// RUN:     _ZN4LeafC1Ev=0 _ZN4LeafD1Ev=0 _ZN4LeafD0Ev=0 || exit; done

struct Root {
    virtual ~Root() = default;
    virtual Root *self()
    {
        return this;
    }
    int value = 0;
};

struct Middle : virtual Root {
    Middle();
    ~Middle() override;
};

struct Leaf : Middle {
    Leaf();
    ~Leaf() override;
    Leaf *self() override;
};

volatile int sink;

Middle::Middle()
{
    sink = 1;
}

Middle::~Middle()
{
    sink = 2;
}

Leaf::Leaf() = default;
Leaf::~Leaf() = default;

Leaf *Leaf::self()
{
    return this;
}

int main()
{
    Middle middle;
    Leaf leaf;
    Root *volatile root = new Leaf;
    root->self();
    leaf.self();
    delete root;
}
