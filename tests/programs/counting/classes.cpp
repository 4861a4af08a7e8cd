// A constructor or destructor has one row and counts once, whichever variant or thunk is called.
//
// RUN: %fresh && count-at-levels profc++ %s -- \
// RUN:   _ZN4BaseC2Ev=5 _ZN4BaseD2Ev=5 _ZN5EmptyD2Ev=2 _ZN4LeftC2Ev=2 _ZN4LeftD2Ev=2 \
// RUN:   _ZN7DiamondC2Ev=1 _ZN7DiamondD2Ev=1 _ZN7Diamond5countEv=3 _ZN5ChainC2Ei=2 \
// RUN:   _ZN5ChainC2Ev=1 _ZN5ChainD2Ev=2 _ZN4BaseD0Ev=0 _ZN5EmptyD0Ev=0 _ZN7DiamondD1Ev=0
struct Base {
    Base();
    virtual ~Base();
    virtual int count()
    {
        return 0;
    }
};

Base::Base()
{
}

Base::~Base()
{
}

// An optimiser would like to call Base's destructor in place of this one.
struct Empty : Base {
    ~Empty() override
    {
    }
};

struct Left : virtual Base {
    Left()
    {
    }
    ~Left() override
    {
    }
    long padding = 0;
};

struct Right : virtual Base {
    long padding = 0;
};

struct Diamond : Left, Right {
    Diamond()
    {
    }
    ~Diamond() override
    {
    }
    int count() override
    {
        return 1;
    }
};

struct Chain {
    explicit Chain(int)
    {
    }
    Chain() : Chain(1)
    {
    }
    ~Chain()
    try {
    } catch (...) {
    }
};

int main()
{
    Base base;
    Empty empty;
    Left left;
    Chain first, second(2);

    Base *volatile erased = new Empty;
    delete erased;

    Diamond *diamond = new Diamond;
    Right *volatile right = diamond;
    erased = diamond;
    int sum = diamond->count() + right->count() + erased->count();
    delete right;
    return sum != 3;
}
