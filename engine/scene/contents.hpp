// The one store for what a scene's files hold, and for what is slow to work out from them.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace wt {

// Shares a value that never changes, and gives it back only as the type that it has.
class Content {
public:
    Content() = default;
    template <class T>
    explicit Content(std::shared_ptr<const T> value) : held_(std::make_shared<const Held<T>>(std::move(value))) {}

    // Null unless it is a T.
    template <class T>
    std::shared_ptr<const T> as() const {
        const auto* held = dynamic_cast<const Held<T>*>(held_.get());
        return held != nullptr ? held->value : nullptr;
    }

private:
    struct Holder {
        virtual ~Holder() = default;
    };
    template <class T>
    struct Held final : Holder {
        explicit Held(std::shared_ptr<const T> own) : value(std::move(own)) {}
        std::shared_ptr<const T> value;
    };

    std::shared_ptr<const Holder> held_;
};

class ContentStore {
public:
    // What is kept belongs to this copy and its later ones, so a refused edit leaves nothing behind.
    template <class T>
    std::shared_ptr<const T> keep(const std::string& name, T value) {
        auto kept = std::make_shared<const T>(std::move(value));
        kept_.insert_or_assign(name, Content(kept));
        return kept;
    }
    // Null unless a T is kept under this name.
    template <class T>
    std::shared_ptr<const T> find(const std::string& name) const {
        const auto found = kept_.find(name);
        return found == kept_.end() ? nullptr : found->second.as<T>();
    }
    bool has(const std::string& name) const { return kept_.contains(name); }
    void forget(const std::string& name) { kept_.erase(name); }

    // What `make()` gives, which must depend on `inputs` alone. All copies share the latest result of each name.
    template <class Inputs, class Make>
    auto derived(const std::string& name, const Inputs& inputs, Make make) const {
        using Result = std::pair<Inputs, std::invoke_result_t<Make>>;
        const std::scoped_lock lock(latest_->mutex);
        Content& latest = latest_->results[name];
        if (const auto known = latest.as<Result>(); !known || known->first != inputs)
            latest = Content(std::make_shared<const Result>(inputs, make()));
        return latest.as<Result>()->second;
    }

private:
    struct Latest {
        std::mutex mutex;
        std::map<std::string, Content> results;
    };

    std::map<std::string, Content> kept_;
    std::shared_ptr<Latest> latest_ = std::make_shared<Latest>();
};

}  // namespace wt
