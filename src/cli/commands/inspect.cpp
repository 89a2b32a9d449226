#include "commands/inspect.hpp"

#include "cli/command.hpp"

namespace iriseval::cli {

Command inspect_command() {
  const auto options = std::make_shared<commands::InspectOptions>();
  return {"inspect",
          {"Draw what the reference algorithm sees in one image", "画出参考算法对一幅图像的处理结果"},
          {text("IMAGE", options->image, {"An image of one eye", "一幅单眼图像"}).required(),
           text("--out FILE.png", options->out,
                {"The picture to write (default: NAME.inspect.png, here)",
                 "要生成的图片（默认：当前文件夹中的“图像名.inspect.png”）"})},
          [options](const Invocation& call) {
            const inspection::Inspection result = commands::inspect(*options);
            call.terminal.print(result.summary);
            return status_of_check(result.enrols);
          }};
}

}  // namespace iriseval::cli
