// Allocates through the C++ library, libc and exceptions.
#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>

int main()
{
    std::map<int, std::string> names;
    for (int index = 0; index < 500; index++) {
        try {
            names[index * 7 % 101] += std::string(index % 40, 'x');
            if (index % 50 == 0)
                throw std::runtime_error("a message that is too long for a short string");
        } catch (const std::exception &) {
            names.erase(index % 101);
        }
    }
    std::printf("%zu\n", names.size());
}
